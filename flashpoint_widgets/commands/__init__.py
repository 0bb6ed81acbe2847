"""The subcommands of `flashpoint`. Each imports heavy libraries only when it runs."""
