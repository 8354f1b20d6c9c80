"""`crosscheck sweep`: grids of seeded trials, on one machine or a Dask cluster."""
