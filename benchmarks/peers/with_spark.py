"""The two click tables in PySpark: python with_spark.py LOG_FOLDER OUT_FOLDER"""

import os
import sys
from pathlib import Path

from pyspark.sql import SparkSession
from pyspark.sql import functions as f

from rules import FOLDS, HOST, PLAIN, RULES, sites_of


def normalized(text):
    """Leaves out the folds to several letters and NFC, which these logs do not call for."""
    folds = {original: folded for original, folded in FOLDS.items() if len(folded) == 1}
    text = f.lower(f.translate(text, "".join(folds), "".join(folds.values())))
    for pattern, replacement in RULES:
        text = f.regexp_replace(text, pattern, replacement.replace("\\", "$"))
    return f.trim(text)


def main(log_folder, out_folder):
    spark = (
        SparkSession.builder.master("local[*]")
        .config("spark.driver.memory", "8g")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", 8 * os.cpu_count())
        .config("spark.ui.enabled", False)
        .getOrCreate()
    )
    if next(Path(log_folder).iterdir()).suffix == ".parquet":
        log = spark.read.parquet(log_folder)
    else:
        schema = "query string, url string, clicks long"
        log = spark.read.csv(log_folder, schema, sep="\t", quote="", header=True)
    clicks = f.sum("clicks").alias("clicks")

    query = f.col("query")
    by_url_file = str(Path(out_folder, "query_url_clicks.parquet"))
    (
        log.groupBy("query", "url")
        .agg(clicks)
        .withColumn("query", f.when(query.rlike(PLAIN), query).otherwise(normalized(query)))
        .groupBy("query", "url")
        .agg(clicks)
        .write.parquet(by_url_file)
    )

    by_url = spark.read.parquet(by_url_file).withColumn("host", f.regexp_extract("url", HOST, 1))
    hosts = [row.host for row in by_url.select("host").distinct().collect()]
    pairs = list(zip(hosts, sites_of(map(str.lower, hosts)), strict=True))
    sites = f.broadcast(spark.createDataFrame(pairs, "host string, site string"))
    by_site = by_url.join(sites, "host").groupBy("query", "site").agg(clicks)
    by_site.write.parquet(str(Path(out_folder, "query_site_clicks.parquet")))


if __name__ == "__main__":
    main(*sys.argv[1:])
