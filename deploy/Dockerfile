FROM python:3.14-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]" \
    && useradd --create-home tenfoot \
    && install -d -o tenfoot -m 700 /data
USER tenfoot
ENV TENFOOT_DATABASE_URL=sqlite:////data/tenfoot.db
VOLUME /data
ENTRYPOINT ["tenfoot"]
CMD ["run"]
