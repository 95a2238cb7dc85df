[(line_comment) (block_comment)] @comment
(string_content) @string
[(use_declaration) (extern_crate_declaration)] @import
(mod_item !body) @import
(attribute_item) @decoration

; Parts
[(parameter) (self_parameter) (variadic_parameter)] @parameter
(parameter pattern: [(identifier) (self) "_"] @parameter.name)
(parameter pattern: [(reference_pattern (identifier) @parameter.name) (ref_pattern (identifier) @parameter.name)])
(self_parameter (self) @parameter.name)
(closure_expression) @closure
(closure_parameters) @bound
(return_expression (_) @returned)
(function_item body: (block (_) @returned .))

; Defaults
(assignment_expression left: [(identifier) @key (field_expression field: (_) @key)] right: (_) @assigned)
(field_initializer field: (_) @key value: (_) @assigned)

; Definitions
(function_item name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(function_signature_item
  name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(struct_item name: (_) @name) @class
(union_item name: (_) @name) @class
(enum_item name: (_) @name) @class
(trait_item name: (_) @name bounds: (_)? @bases) @class
(impl_item
  trait: (_)? @bases
  type: [(type_identifier) @name
         (generic_type type: (type_identifier) @name)
         (scoped_type_identifier name: (_) @name)
         (generic_type type: (scoped_type_identifier name: (_) @name))
         (reference_type type: [(type_identifier) @name (generic_type type: (_) @name)])
         (primitive_type) @name]) @extension
(impl_item type: (_) @name) @extension
(type_item name: (_) @name type: (_) @bases) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name) @module
(macro_definition name: (_) @name) @macro
(const_item name: (_) @name type: (_) @returns value: (_)? @value) @variable
(static_item name: (_) @name type: (_) @returns value: (_)? @value) @variable
(field_declaration name: (_) @name type: (_) @returns) @variable
(enum_variant name: (_) @name value: (_)? @value) @variable
