"""How the link model of equation 2 is trained: its events, its fit, and the choice of the start penalty."""
