#include "server.h"

#include <cstring>
#include <iostream>
#include <sstream>

namespace {

// Bulk data follows its line, raw.
void Put(const void *data, uint64_t size) {
  std::cout << "[\"bytes\", " << size << "]\n";
  std::cout.write(static_cast<const char *>(data), size);
}

void Take(void *data, uint64_t size) {
  std::cin.read(static_cast<char *>(data), size);
}

}  // namespace

void Target::Send(const std::string &kind, const std::string &json) {
  std::cout << "[\"" << kind << "\", " << json << "]" << std::endl;
}

uint64_t Target::Peripheral(uint32_t address, Access &access) {
  uint64_t cycles = 0;
  access.offset = address & 0xfffc;
  if (address >> 16 == OtbnDevice::kBase >> 16) {
    otbn.Handle(access);
    cycles = OtbnDevice::kAccessCycles;
  } else if (address >> 16 == KmacDevice::kBase >> 16) {
    cycles = KmacDevice::kAccessCycles + kmac.Handle(access);
  }
  if (!access.violation.empty() && failure.empty()) failure = access.violation;
  return cycles;
}

OtbnRun Target::AskOtbnsim(OtbnMemory &memory) {
  OtbnRun run = {};
  Put(&memory, sizeof memory);
  Send("execute", "null");
  Take(&memory, sizeof memory);
  Take(&run, sizeof run);
  return run;
}

std::string Target::Answer(const std::string &request) {
  std::istringstream line(request);
  std::string verb, name;
  uint64_t n[9] = {};
  line >> verb;
  if (verb == "get" || verb == "set") line >> name;
  for (uint64_t &number : n) line >> number;

  if (verb == "call") return std::to_string(Call(n));
  if (verb == "allocate") return std::to_string(Allocate(n[0]));
  if (verb == "get") return std::to_string(*variables_.at(name));
  if (verb == "profile") return Profile();
  if (verb == "set") {
    *variables_.at(name) = n[0];
  } else if (verb == "free") {
    FreeAll();
  } else if (verb == "otbnsim") {
    otbn.execute = [this](OtbnMemory &memory) { return AskOtbnsim(memory); };
  } else if (verb == "occupy") {
    otbn.Occupy(now, n[0], n[1], n[2]);
  } else if (verb == "peek") {
    Put(&otbn.memory, sizeof otbn.memory);
  } else if (verb == "poke") {
    Take(&otbn.memory, sizeof otbn.memory);
  } else if (verb == "force") {
    kmac.forced.resize(n[0]);
    Take(kmac.forced.data(), n[0]);
  } else {
    uint8_t *memory = Memory(n[0], n[1]);
    Bytes copy(n[1]);
    if (verb == "write") Take(copy.data(), n[1]);
    if (!memory) {
      failure = "no memory at address " + std::to_string(n[0]);
    } else if (verb == "secret") {
      Classify(memory, n[1], true);
    } else if (verb == "write") {
      std::copy(copy.begin(), copy.end(), memory);
    } else {
      copy.assign(memory, memory + n[1]);
      Classify(copy.data(), n[1], false);
      Put(copy.data(), n[1]);
    }
  }
  return "null";
}

void Target::Serve() {
  variables_.insert({{"error_run", &otbn.error_run},
                     {"error_bits", &otbn.error_bits},
                     {"miscounted_run", &otbn.miscounted_run},
                     {"endless_run", &otbn.endless_run},
                     {"corrupt_load", &otbn.corrupt_load},
                     {"software_errors_fatal", &otbn.software_errors_fatal},
                     {"runs", &otbn.runs},
                     {"loads", &otbn.loads},
                     {"transfers", &otbn.transfers},
                     {"run_cycles", &otbn.run_cycles},
                     {"started_at", &otbn.started_at},
                     {"finished_at", &otbn.finished_at},
                     {"forced_stream", &kmac.forced_stream},
                     {"stuck_stream", &kmac.stuck_stream},
                     {"unmasked_streams", &kmac.unmasked_streams},
                     {"streams", &kmac.streams}});
  std::ios::sync_with_stdio(false);
  for (std::string request; std::getline(std::cin, request);) {
    failure.clear();
    std::string answer = Answer(request);
    if (failure.empty()) {
      Send("done", answer);
    } else {
      Send("failure", '"' + failure + '"');
    }
  }
}
