"""The application: its window and menus, and opening and closing campaigns."""
