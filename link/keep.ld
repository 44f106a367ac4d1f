/* Keeps the sections that only the start object's table refers to. */
OVERWRITE_SECTIONS {
    objc_imageinfo : { KEEP(*(objc_imageinfo)) }
    objc_classlist : { KEEP(*(objc_classlist)) }
    objc_catlist : { KEEP(*(objc_catlist)) }
    objc_protolist : { KEEP(*(objc_protolist)) }
}
