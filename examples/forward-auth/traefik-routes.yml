# The dynamic half of traefik.yml. The router and the service "site" stand for your own.

http:
  routers:
    site:
      entryPoints: [web]
      rule: Host(`example.com`)
      service: site
    botvouch:
      entryPoints: [botvouch]
      rule: Path(`/check`)
      # A router of yours with no entryPoints listens here too.
      priority: 1000000
      middlewares: [botvouch-fail-open]
      service: botvouch

  middlewares:
    botvouch:
      chain:
        middlewares: [botvouch-own-headers, botvouch-check]
    # A balancer passes on a visitor's own copies of these. Without them, Traefik writes the true ones.
    botvouch-own-headers:
      headers:
        customRequestHeaders:
          X-Forwarded-Uri: ""
          X-Forwarded-Method: ""
    botvouch-check:
      forwardAuth:
        address: http://127.0.0.1:8791/check
        # The entry point has already removed X-Forwarded-For, unless it came from one of your trustedIPs.
        trustForwardHeader: true
        # This also removes a visitor's Botvouch_Status, which PHP and other CGI programs would take for ours.
        authResponseHeadersRegex: ^Botvouch
    botvouch-fail-open:
      errors:
        status: [500-599]
        statusRewrites:
          500-599: 200
        service: ping@internal

  services:
    site:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8000
    botvouch:
      loadBalancer:
        servers:
          - url: http://127.0.0.1:8790
        serversTransport: botvouch
        # While serve hangs, this spares visitors the wait for the time-out.
        healthCheck:
          path: /ping
          interval: 3s
          timeout: 2s

  serversTransports:
    botvouch:
      forwardingTimeouts:
        dialTimeout: 500ms
        # Keep this above serve's --timeout, which is 1.5 seconds.
        responseHeaderTimeout: 2s
