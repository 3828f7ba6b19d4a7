"""Where jobs run: in this process, in worker processes, or on Dask. Each loads, then extracts."""
