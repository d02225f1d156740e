"""Builds the app as static files: `npm run site -- FOLDER`."""
