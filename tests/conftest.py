import gc

gc.set_threshold(50_000, 20, 100)  # as in the command: full collections of the compiler's objects are slow
