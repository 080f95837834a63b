# Prometheus rules for botvouch serve. They expect a scrape job named botvouch.
groups:
  - name: botvouch
    rules:
      - alert: BotvouchDown
        expr: up{job="botvouch"} == 0
        for: 5m
        annotations:
          summary: botvouch serve is down, so the proxy lets every request pass.

      - alert: BotvouchTurnsSearchAway
        expr: sum by (crawler) (increase(botvouch_requests_total{crawler=~"googlebot|bingbot", status="verified", action!="pass"}[15m])) > 10
        annotations:
          summary: The rules refuse or limit the real {{ $labels.crawler }}.

      - alert: BotvouchNotVerifying
        expr: >
          sum by (crawler) (increase(botvouch_requests_total{crawler=~"googlebot|bingbot", status="unverifiable"}[1h])) > 10
          > sum by (crawler) (increase(botvouch_requests_total{crawler=~"googlebot|bingbot", status!="unverifiable"}[1h]))
        annotations:
          summary: Most claims of {{ $labels.crawler }} cannot be verified. A proxy or DNS has changed.

      - alert: BotvouchDnsFailing
        expr: botvouch_dns_up == 0
        for: 10m
        annotations:
          summary: DNS fails its test, so impostors may pass. /health has the cause.

      - alert: BotvouchListStale
        expr: botvouch_list_age_seconds{url=~".*common-crawlers.json"} > 7 * 86400
        annotations:
          summary: Google's list of addresses is over 7 days old. /health has the cause.

      - alert: BotvouchReloadFailed
        expr: botvouch_config_ok == 0
        annotations:
          summary: The settings are wrong, so the earlier ones stay in use. /health has the line.
