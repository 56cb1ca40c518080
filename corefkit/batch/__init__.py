"""All of `corefkit reproduce`: its parameters, its phases, the notebook runner, the results folder and the report."""
