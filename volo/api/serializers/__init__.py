"""What a program is told, with its caveats attached. The API and the MCP tools answer through these same serializers.

Each serializer needs `origin`, the site's public address, in its context.
"""
