"""Running the notebooks unattended: the runner and its kernels, the schedule, the results folder, and the report."""
