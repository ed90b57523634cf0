"""The dice tray. It presents results that are already saved, and decides nothing."""
