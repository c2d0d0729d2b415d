"""The simulators: otbnsim, the native model of OTBN, and Ibex with its devices."""
