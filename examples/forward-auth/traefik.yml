# Traefik 3.4 or later in front of any site, with: botvouch serve --listen 127.0.0.1:8790 --mode block
#
# forwardAuth alone takes the site down when serve stops or hangs. So it asks through an entry point of
# Traefik's own, which turns a failure into 200. This is the static half.
# Save it and traefik-routes.yml, which has the rest, in /etc/traefik.

entryPoints:
  web:
    address: :80
    # Every router of this entry point is checked first. Give these two lines to each public entry point,
    # also the one for HTTPS. One without them would pass on a visitor's own verdict.
    http:
      middlewares: [botvouch@file]
  botvouch:
    address: 127.0.0.1:8791
    # Room for the longest request that a visitor can send, and for its URL once more, escaped.
    http:
      maxHeaderBytes: 4194304
    forwardedHeaders:
      trustedIPs: [127.0.0.1]

# It gives the routes ping@internal, a service that answers 200.
ping:
  manualRouting: true

providers:
  file:
    filename: /etc/traefik/traefik-routes.yml
