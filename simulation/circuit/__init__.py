"""Circuit racing, with the car, sensors and actions of the Simulated Car Racing server."""
