"""A translation beside its source, prepared for the checks in `checks/translations/`."""
