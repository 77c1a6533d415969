/** Reads folders and keeps state in HDFS. */
package io.tracklight.plugins.hdfs;
