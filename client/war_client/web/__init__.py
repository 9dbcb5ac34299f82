"""The gateway to browsers. Each gets an ordinary session and presenter; `page/` only draws views and sends intents."""
