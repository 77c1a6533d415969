/** Reads folders and keeps state in S3, and in services that speak its protocol. */
package io.tracklight.plugins.s3;
