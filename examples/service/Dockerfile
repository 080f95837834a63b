# docker build -t botvouch .
# docker run -v "$PWD/settings:/etc/botvouch:ro" --network proxy --name botvouch botvouch
# "docker kill --signal HUP botvouch" reads the settings again.
#
# Do not publish the port: only the proxy may reach it. In the settings, write "trustProxy: private".
FROM node:24-slim
RUN npm install --global botvouch@0.4 && npm cache clean --force
USER node
EXPOSE 8790
HEALTHCHECK CMD ["node", "--eval", "fetch('http://127.0.0.1:8790/ping').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["botvouch", "serve", "--listen", "0.0.0.0:8790", "--config", "/etc/botvouch/botvouch.yaml"]
