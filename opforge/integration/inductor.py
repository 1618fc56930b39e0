def offer_decomposition(routine):
    pass
