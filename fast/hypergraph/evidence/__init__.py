"""How surprising a set of nodes is under a null model, allowing for the search that found it."""
