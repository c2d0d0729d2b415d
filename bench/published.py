"""Cycle figures published by others, for the same instruction set. None was measured here."""

# H. I. Turcuman, "Speeding-up Post-Quantum Cryptography on an RSA Co-Processor", TUM, 2023.
THESIS = 34_420
THESIS_IBEX = 94_106  # Its product in C on Ibex.
_THESIS_PERCENT = {
    "snort": 8.1,
    "weights": 3.6,
    "forward": 19.6,
    "multiply": 28.2,
    "backward": 9.8,
    "unweight": 4.6,
    "sneeze": 26.1,
}
THESIS_STEPS = {step: round(THESIS * percent / 100) for step, percent in _THESIS_PERCENT.items()}
THESIS_STEPS["multiply"] += THESIS - sum(THESIS_STEPS.values())  # What the rounding lost.

# The best NTT on Earl Grey's instructions: a product, and the two transforms.
NTT_PRODUCT = 27_656
NTT = {"ntt": 8_203, "intt": 8_698}
