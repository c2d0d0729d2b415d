"""What only ML-KEM needs: its levels, and the constants and bounds of both its backends."""
