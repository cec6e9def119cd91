/* Manifests in XML, through Expat. One that is malformed gives what came before the fault. */
#ifndef SKILLMILL_EXTRACT_XML_MANIFESTS_H
#define SKILLMILL_EXTRACT_XML_MANIFESTS_H

#include "extract/content/manifest_entries.h"

void read_maven_project(const Found *found, Str content);
/* A project file, Directory.Packages.props or packages.config. */
void read_dotnet_project(const Found *found, Str content);

#endif
