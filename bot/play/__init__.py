"""One function for each thing that a person does: check who may, load, ask the rules, record.

Each takes a `Visit` and runs in one transaction, on one of the store's threads.
"""
