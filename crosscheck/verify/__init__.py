"""`crosscheck verify`: a certificate against its graph, in integers."""
