"""Convert, lint and validate Foundry VTT compendia."""
