# Databricks notebook source
# MAGIC %md
# MAGIC # Summarise the annual reports in a volume
# MAGIC Build the wheel with `make wheel`, upload it to a volume, and put its path in the next cell.

# COMMAND ----------

# MAGIC %pip install /Volumes/main/default/fnsum/fnsum-0.1.0-py3-none-any.whl

# COMMAND ----------

dbutils.library.restartPython()

# COMMAND ----------

dbutils.widgets.text("reports", "/Volumes/main/default/filings")
dbutils.widgets.text("table", "main.default.report_summaries")
reports, table = dbutils.widgets.get("reports"), dbutils.widgets.get("table")

# COMMAND ----------

# MAGIC %md
# MAGIC ## Summarise and append
# MAGIC Each action on the summaries would do the work again, so they are written first and read
# MAGIC afterwards. Paths that are already in the table are left out. To pick up changed files too,
# MAGIC use the nightly job in `databricks.yml`.

# COMMAND ----------

import fnsum
import fnsum.spark

files = fnsum.spark.list_reports(spark, reports)
if spark.catalog.tableExists(table):
    files = files.join(spark.table(table).select("path").hint("broadcast"), "path", "left_anti")
fnsum.spark.summarize(files).write.mode("append").saveAsTable(table)

# COMMAND ----------

summaries = spark.table(table)
display(summaries.select("company", "period_end", "status", "going_concern.text", "detail", "path"))

# COMMAND ----------

# MAGIC %md
# MAGIC ## Read one beside its source

# COMMAND ----------

first = summaries.where("status = 'ok'").select("path").first()
if first:
    displayHTML(fnsum.summarize(first.path)._repr_html_())
