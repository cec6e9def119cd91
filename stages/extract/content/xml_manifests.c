#include "extract/content/xml_manifests.h"

#include "common/base/diagnostics.h"
#include "common/base/text.h"

#include <expat.h>

typedef struct XmlReader XmlReader;
struct XmlReader {
    const Found *found;
    /* `open` may be NULL. During both, `path` ends with the element. */
    void (*open)(XmlReader *reader, const XML_Char **attributes);
    void (*close)(XmlReader *reader);
    Buf path; /* such as "/project/parent/groupId" */
    Buf text; /* since the last opening tag */
    Buf group, artifact, own_group;
};

static void XMLCALL open_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    XmlReader *reader = context;
    buf_add_byte(&reader->path, '/');
    buf_add(&reader->path, str_after_last(str_of(name), ':'));
    buf_clear(&reader->text);
    if (reader->open)
        reader->open(reader, attributes);
}

static void XMLCALL close_element(void *context, const XML_Char *name) {
    XmlReader *reader = context;
    (void)name;
    reader->close(reader);
    reader->path.length = str_find_last(buf_str(&reader->path), '/');
}

static void XMLCALL add_text(void *context, const XML_Char *text, int length) {
    buf_add(&((XmlReader *)context)->text, (Str){text, (size_t)length});
}

/* The declared encoding is overruled, since it is often wrong or unknown to Expat, and names are ASCII anyway. */
static void read_xml(XmlReader *reader, Str content) {
    XML_Parser parser = XML_ParserCreate(utf8_valid(content) ? "UTF-8" : "ISO-8859-1");
    if (!parser)
        die("out of memory");
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetDefaultHandler(parser, NULL); /* It also keeps entities from being expanded. */
    content = str_head(str_trim(content), INT32_MAX);
    (void)XML_Parse(parser, content.data, (int)content.length, XML_TRUE);
    XML_ParserFree(parser);
    buf_free(&reader->path);
    buf_free(&reader->text);
    buf_free(&reader->group);
    buf_free(&reader->artifact);
}

static void close_in_maven(XmlReader *reader) {
    const Str path = buf_str(&reader->path), text = str_trim(buf_str(&reader->text));
    if (str_ends(path, STR("/dependency/groupId"))) {
        buf_set(&reader->group, text);
    } else if (str_ends(path, STR("/dependency/artifactId"))) {
        buf_set(&reader->artifact, text);
    } else if (str_ends(path, STR("/dependency"))) {
        add_coordinates(reader->found, buf_str(&reader->group), buf_str(&reader->artifact));
        buf_clear(&reader->group);
        buf_clear(&reader->artifact);
    } else if (str_is(path, "/project/groupId") ||
               (str_is(path, "/project/parent/groupId") && !reader->own_group.length)) {
        buf_set(&reader->own_group, text);
    } else if (str_is(path, "/project/description")) {
        add_description(reader->found, text);
    }
}

void read_maven_project(const Found *found, Str content) {
    XmlReader reader = {found, NULL, close_in_maven};
    read_xml(&reader, content);
    add_own(found, buf_str(&reader.own_group));
    buf_free(&reader.own_group);
}

static Str attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (str_equal_any_case(str_of(attributes[0]), str_of(name)))
            return str_of(attributes[1]);
    return NO_STR;
}

static void open_in_dotnet(XmlReader *reader, const XML_Char **attributes) {
    const Str element = str_after_last(buf_str(&reader->path), '/');
    Str names = NO_STR;
    if (str_ends(element, STR("PackageReference")) || str_is(element, "PackageVersion"))
        names = attribute(attributes, "Include");
    else if (str_is(element, "package"))
        names = attribute(attributes, "id");
    for (Str name; str_split(&names, ';', &name);)
        add_dependency(reader->found, str_trim(name));
}

static void close_in_dotnet(XmlReader *reader) {
    const Str element = str_after_last(buf_str(&reader->path), '/');
    if (str_is(element, "RootNamespace") || str_is(element, "PackageId"))
        add_own(reader->found, str_trim(buf_str(&reader->text)));
}

void read_dotnet_project(const Found *found, Str content) {
    read_xml(&(XmlReader){found, open_in_dotnet, close_in_dotnet}, content);
}
