"""The database: connections, transactions, migrations, and the tables that features share."""
