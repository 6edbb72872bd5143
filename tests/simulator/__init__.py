"""A simulator of one gfx900 wave, for testing code for a GPU without one."""
