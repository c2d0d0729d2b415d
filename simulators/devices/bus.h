// What a device model sees of the bus.

#pragma once

#include <cstdint>
#include <string>

struct Access {
  uint64_t now;  // In cycles.
  uint32_t offset;
  bool write;
  unsigned enables;  // One bit a byte.
  uint32_t data;     // A read leaves its answer here.
  bool bus_error = false;
  // A misuse that the chip punishes in a way that is not modelled. It ends
  // the simulation.
  std::string violation = {};
};
