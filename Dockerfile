FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY citetree citetree
RUN pip install --no-cache-dir . \
    && useradd --system --no-create-home citetree \
    && install -d -o citetree /cache /data

# Jobs, vectors and the text model go to /cache. With no CITETREE_DB, the graph goes to /data.
ENV XDG_CACHE_HOME=/cache PYTHONUNBUFFERED=1
USER citetree
WORKDIR /data
VOLUME /cache /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=20s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health')"]
CMD ["citetree", "serve", "--host", "0.0.0.0", "--port", "8000"]
