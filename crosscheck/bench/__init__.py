"""`crosscheck bench`: each operation beside its fastest alternatives, in one run."""
