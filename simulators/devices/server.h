// Lets simulators/target.py call firmware, on Ibex or built natively. Each
// request is a line on standard input, and each answer a line of JSON.

#pragma once

#include <map>
#include <vector>

#include "kmac_device.h"
#include "otbn_device.h"

using Bytes = std::vector<uint8_t>;

class Target {
 public:
  virtual ~Target() = default;

  // Answers requests until standard input ends.
  void Serve();

  // Passes an access to the device at `address`, if there is one, and returns
  // its cycles. Returns 0 otherwise.
  uint64_t Peripheral(uint32_t address, Access &access);

  OtbnDevice otbn;
  KmacDevice kmac;
  uint64_t now = 0;
  std::string failure;  // Why the current call cannot be trusted.

 protected:
  virtual uint64_t Allocate(uint64_t size) = 0;
  virtual void FreeAll() = 0;
  // The memory at `address`, or null if `size` bytes are not all there.
  virtual uint8_t *Memory(uint64_t address, uint64_t size) = 0;
  // `words` are the function's address and eight arguments.
  virtual uint64_t Call(const uint64_t *words) = 0;
  // Marks bytes as secret or not, for memcheck.
  virtual void Classify(void *, uint64_t, bool) {}
  // Cycles by address since the last time, as a JSON object.
  virtual std::string Profile() { return "{}"; }

  static void Send(const std::string &kind, const std::string &json);

  // What "get" and "set" reach.
  std::map<std::string, uint64_t *> variables_;

 private:
  std::string Answer(const std::string &request);
  OtbnRun AskOtbnsim(OtbnMemory &memory);
};
