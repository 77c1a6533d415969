/** The HTTP server, its errors, and the files of the pages. */
package io.tracklight.studio.web;
