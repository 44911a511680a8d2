"""Round logs: written from a table or a simulation, and read as people save them."""
