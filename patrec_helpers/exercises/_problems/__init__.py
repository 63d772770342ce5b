"""Paper problems with fresh numbers. Each kind is a module, whose `propose` makes one from a random generator."""
