"""Rings, shapes, the registry of images, and every constant and bound that the code relies on."""
