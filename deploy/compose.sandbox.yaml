# Runs Python and Java answers. Bubblewrap needs user namespaces and a /proc of its own, which Docker's defaults
# forbid, so this takes those guards off the app's container.
services:
  app:
    build:
      args:
        SANDBOX: "true"
    security_opt: ["seccomp=unconfined", "apparmor=unconfined", "systempaths=unconfined"]
