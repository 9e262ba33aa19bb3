"""What every rule is written with: fields, limits, refusals and wording."""
