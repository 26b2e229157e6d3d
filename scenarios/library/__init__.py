"""The ships and measurements that a user has entered once, for use in many scenarios."""
