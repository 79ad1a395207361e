"""Python that runs in the page: the editor's script, the worker's, and what the worker calls."""
