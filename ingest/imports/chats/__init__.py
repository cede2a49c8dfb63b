"""The data exports of ChatGPT and Claude. They are private, so no message quotes from one."""
