"""Running the notebooks unattended: the runner and its kernels, the results folder, and the report."""
