; inherits c
(raw_string_content) @string
(template_declaration parameters: (_) @decoration)

; Parts
(optional_parameter_declaration declarator: (identifier)? @parameter.name default_value: (_) @parameter.default)
(reference_declarator (identifier) @parameter.name)
(variadic_declarator "..." @parameter.rest (identifier) @parameter.name)
(lambda_expression) @closure
(throw_statement (_) @raised)

; Definitions
(function_definition declarator: (_) @declarator) @function
(declaration declarator: (_) @declarator) @variable
(field_declaration declarator: (_) @declarator) @variable
(type_definition declarator: (_) @declarator) @type
(alias_declaration name: (_) @name type: (_) @bases) @type
(class_specifier name: (_) @declarator (base_class_clause)? @bases body: (_)) @class
(struct_specifier name: (_) @declarator (base_class_clause)? @bases body: (_)) @class
(union_specifier name: (_) @name body: (_)) @class
(enum_specifier name: (_) @name body: (_)) @class
(enumerator name: (_) @name value: (_)? @value) @variable
(preproc_def name: (_) @name value: (_)? @value) @macro
(preproc_function_def name: (_) @name parameters: (_) @parameters) @macro
(lambda_expression) @body
