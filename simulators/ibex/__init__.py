"""The system simulation: Ibex's RTL with Earl Grey's memories and devices."""
