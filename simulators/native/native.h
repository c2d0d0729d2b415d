// Firmware built for this machine, on the device models.

#pragma once

#include <memory>

#include "../devices/server.h"

class Native : public Target {
 public:
  void Classify(void *data, uint64_t size, bool secret) override;

 private:
  uint64_t Allocate(uint64_t size) override;
  void FreeAll() override { buffers_.clear(); }
  uint8_t *Memory(uint64_t address, uint64_t) override {
    return reinterpret_cast<uint8_t *>(address);
  }
  uint64_t Call(const uint64_t *words) override;

  // Apart and of their exact sizes, so that ASan sees any overrun.
  std::vector<std::unique_ptr<uint8_t[]>> buffers_;
};

extern Native native;
