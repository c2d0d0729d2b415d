#include "native.h"

int main() { native.Serve(); }
