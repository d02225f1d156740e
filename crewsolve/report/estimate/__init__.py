"""An estimate as a table or a chart."""
