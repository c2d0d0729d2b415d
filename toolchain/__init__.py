"""From source to image, firmware and bundle."""
