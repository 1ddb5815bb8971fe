"""The whole public register as a Frictionless Data Package, in a zip file."""
