"""The app with no server: its routes run in the browser, under Pyodide. static_site/ builds it."""
