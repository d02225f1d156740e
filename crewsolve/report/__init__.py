"""What people see: reports for the terminal, the HTML page and plots."""
